from solver.ui.page import set_up_page
from solver.ui.solve.page import show_solve_page

set_up_page("solve")
show_solve_page()
