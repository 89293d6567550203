"""Suanshu solves Chinese primary-school word problems and shows every step."""
