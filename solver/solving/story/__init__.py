"""What a problem's text states and asks for, before anything is computed."""
