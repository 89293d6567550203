import pytest

from solver.research.data.figures import stated_numbers
from solver.research.data.rows import read_equation
from solver.research.data.templates import read_template, shape


@pytest.mark.parametrize(
    ("text", "equation", "template", "operators", "constants"),
    [
        ("一支3元，买12支，付50元", "50-12*3", "n3-n1*n2", "* -", ""),
        ("有80个，用去25%", "80*(1-0.25)", "n1*(1-n2)", "- *", "1"),
        ("12米的(1/3)", "(1/3)*12", "n1*n2", "*", ""),
        ("1个饼分给3人", "1/3", "n1/n2", "/", ""),
        ("每袋1(1/2)千克，4袋", "1(1/2)*4", "n1*n2", "*", ""),
        ("半径5米", "3.14*5^2", "3.14*n1^2", "^ *", "3.14"),
        ("２００元打八折", "200*0.8", "n1*n2", "*", ""),
        ("六年级有十二个班，每班40人", "12*40", "n1*n2", "*", ""),
        ("共1,200米，每分80米", "1200/80/60", "n1/n2/60", "/ /", "60"),
        ("26人，每船4人", "ceil(26/4)", "ceil(n1/n2)", "ceil", ""),
        ("每排6人，排6排", "6*6", "n1*n1", "*", ""),
    ],
)
def test_an_equation_has_a_shape_whatever_its_numbers(text, equation, template, operators, constants):
    found = shape(read_equation(equation), stated_numbers(text))
    assert found == (template, tuple(operators.split()), tuple(constants.split()))
    assert read_template(template) == template


@pytest.mark.parametrize(
    ("typed", "template"),
    [
        ("x = N2 × N1", "n1*n2"),
        ("［n1－n2］÷２", "(n1-n2)/2"),
        ("((n1))/(n3-n2)", "n1/(n3-n2)"),
        ("n10+n2", "n2+n10"),
        ("苹果", None),
        ("n1+", None),
        ("3+4", None),
    ],
)
def test_a_typed_template_is_read_as_it_is_meant(typed, template):
    assert read_template(typed) == template
