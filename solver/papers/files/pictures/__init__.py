"""Photos and scans. Nothing here is imported until a picture comes."""
