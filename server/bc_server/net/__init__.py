"""Sockets: who may connect, and carrying messages between them and their rooms."""
