"""ask: finding the passages, and having the judge answer from them."""
