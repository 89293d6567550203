"""A small grammar of phrases about numbers, which filling in, judging and choosing all share."""
