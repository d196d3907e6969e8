"""Shooting at flyers under the 7th edition: each rule once, then rolled or worked out exactly."""
