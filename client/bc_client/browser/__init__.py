"""The client that the server runs for a guest in a browser. bc_server/page is the other end."""
