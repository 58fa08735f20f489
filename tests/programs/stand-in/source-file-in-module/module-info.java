module tool {}
