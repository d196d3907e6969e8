"""`flyer serve`: the HTTP service and its web page.

The server's own process holds only plain data. Whatever builds, solves or steps a game runs in a worker process.
"""
