from solver.ui.page import set_up_page
from solver.ui.steps.page import show_steps_page

set_up_page("step_by_step")
show_steps_page()
