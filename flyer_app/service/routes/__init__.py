"""The API, a module for each job. A route's docstring is its entry in the OpenAPI document."""
