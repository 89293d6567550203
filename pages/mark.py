from solver.ui.mark.page import show_mark_page
from solver.ui.page import set_up_page

set_up_page("mark")
show_mark_page()
