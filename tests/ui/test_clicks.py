from streamlit.testing.v1 import AppTest


def page_that_starts_again():
    import streamlit as st

    from solver.ui.clicks import pressed

    if st.session_state.pop("ticks", False):
        st.rerun()
    if pressed("Paper B", "paper_b"):
        st.session_state["clicks"] = st.session_state.get("clicks", 0) + 1


def test_a_click_counts_once_though_the_page_starts_again_before_its_button():
    app = AppTest.from_function(page_that_starts_again, default_timeout=60).run()
    app.session_state["ticks"] = True
    app.button("paper_b").click().run().run()
    assert app.session_state["clicks"] == 1
