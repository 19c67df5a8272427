"""What the translation needs to know of the whole program, to choose the plainest Python that is still exact."""

from marelle.language.tree import Program
from marelle.views.python.survey.arrays import Arrays
from marelle.views.python.survey.flow import Flows
from marelle.views.python.survey.growth import may_be_huge
from marelle.views.python.survey.numbers import Numbers
from marelle.views.python.survey.references import References
from marelle.views.python.survey.routines import Routines


class Survey:
    def __init__(self, program: Program) -> None:
        self.routines = Routines(program)
        self.references = References(self.routines)
        self.flows = Flows(self.routines, self.references)
        self.arrays = Arrays(self.routines, self.flows)
        self.numbers = Numbers(self.routines)
        self.may_be_huge = may_be_huge(self.routines)
