from solver.ui.failures.page import show_failures_page
from solver.ui.page import set_up_page

set_up_page("failures")
show_failures_page()
