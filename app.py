"""Navigation. Each page sets itself up, because a deep link on a fresh server skips this file."""

import streamlit as st

st.navigation(
    [
        st.Page("pages/solve.py", url_path="home", default=True),
        # The default page has no address of its own, so it is listed again to answer at /solve.
        st.Page("pages/solve.py"),
        st.Page("pages/step_by_step.py"),
    ],
    position="hidden",
).run()
