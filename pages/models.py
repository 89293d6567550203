from solver.ui.model_cards.page import show_models_page
from solver.ui.page import set_up_page

set_up_page("models")
show_models_page()
