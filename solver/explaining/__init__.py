"""From a decode to a worked solution and an answer key."""
