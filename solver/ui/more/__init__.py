"""The More questions page: new questions about a story, and variants with new numbers."""
