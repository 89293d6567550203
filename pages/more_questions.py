from solver.ui.more.page import show_more_questions_page
from solver.ui.page import set_up_page

set_up_page("more_questions")
show_more_questions_page()
