"""Reading a page under AppTest."""


def key_of(app):
    """The key that is on show, as the library has it."""
    return app.session_state["library"].papers.open(app.session_state["paper"]).key


def widgets(found, start):
    """Widgets about an item have its id after `start`."""
    return [each for each in found if (each.key or "").startswith(f"{start}_")]


def press(app, start, place=0):
    """The whole page is run again afterwards, since AppTest keeps only what the last run drew."""
    return widgets(app.button, start)[place].click().run().run()
