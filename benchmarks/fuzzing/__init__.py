"""Odd and oversized inputs, and what must hold for them. The fuzzer and the tests share these."""
