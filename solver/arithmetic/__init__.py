"""Exact numbers and expression trees."""
