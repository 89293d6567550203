"""The question writer of Zhao et al. (2018): a story and a target in, a question out."""
