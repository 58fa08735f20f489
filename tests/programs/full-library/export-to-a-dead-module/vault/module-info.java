module vault {}
