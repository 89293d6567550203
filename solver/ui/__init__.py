"""Everything that imports Streamlit."""

from solver.ui.served_files import repair_downloads

repair_downloads()
