import pytest
from hypothesis import given
from hypothesis import strategies as st

from marelle.play.codes import CodeError, read_code, write_code

CODE = write_code("T", 1, [(1 << 40, 1 << 41), (1, 2)])
FIELDS = st.lists(st.integers(1, 10**6).flatmap(lambda n: st.tuples(st.integers(0, n - 1), st.just(n))), max_size=30)


@given(FIELDS)
def test_fields_come_back(fields):
    reader = read_code(write_code("J", 1, fields), "J", 1)
    assert [(reader.take(choices), choices) for _, choices in fields] == fields
    reader.finish()


def test_a_code_survives_being_copied_by_hand():
    copied = f" « {CODE.lower().replace('-', ' ').replace('0', 'O').replace('1', 'l')} »\n"
    assert read_code(copied, "T", 1) == read_code(CODE, "T", 1)


def test_every_slip_of_the_pen_is_caught():
    code = CODE.replace("-", "")
    slips = {code[:i] + wrong + code[i + 1 :] for i in range(len(code)) for wrong in [*"0123456789ABCDEFGHJKZU", ""]}
    slips |= {code[:i] + code[i + 1] + code[i] + code[i + 2 :] for i in range(len(code) - 1)}
    for slip in slips - {code}:
        with pytest.raises(CodeError):
            read_code(slip, "T", 1)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("", "pas un code de partie"),
        ("bonjour", "pas un code de partie"),
        ("T1", "abîmé"),
        ("T1-é234", "« É »"),
        (CODE[:-1], "abîmé"),
        (write_code("P", 1, [(3, 4)]), "partie de pendu"),
        (write_code("T", 2, [(3, 4)]), "version plus récente"),
    ],
)
def test_a_refusal_names_its_cause(code, reason):
    with pytest.raises(CodeError, match=reason):
        read_code(code, "T", 1)


def test_fields_left_over_mean_damage():
    with pytest.raises(CodeError, match="abîmé"):
        read_code(CODE, "T", 1).finish()
