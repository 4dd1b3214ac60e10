mime:
  circus:
    - Juggling
    - Peeling a banana
pictionary:
  town: [Café waiter]
  safety:
    - Stop, drop and roll
