"""Audio and phrases to listen for go in; which were said, when and how surely comes out."""
