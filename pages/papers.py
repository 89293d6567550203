from solver.ui.page import set_up_page
from solver.ui.papers.page import show_papers_page

set_up_page("papers")
show_papers_page()
