"""The Models page: the reproduction of the thesis, and each checkpoint's card and curves."""
