"""`flyer campaign`: a series of air-war battles over a saved roster of pilots."""
