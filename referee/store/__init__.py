"""What is kept between games: game logs, settings and seen cards. docs/formats.md describes the files."""
