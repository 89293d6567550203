"""The working and the answer sentence, as a teacher writes them."""
