"""The command line, reports, exports and the service."""
