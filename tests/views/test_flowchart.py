import xml.etree.ElementTree as ET

import pytest
from support.flowchart_geometry import faults
from support.generated import generated
from support.tracing import COUNTER_READ_AFTERWARDS, FACTORIAL, GENERAL_LOOP, analysed

from marelle.views.flowchart import flowcharts, to_mermaid, to_svg
from marelle.views.flowchart.mermaid import edges

SVG = "{http://www.w3.org/2000/svg}"


def links(text):
    """The main chart's lines, as `from -answer-> to`."""
    chart = flowcharts(analysed(text))[0]
    assert faults(chart) == []
    return {f"{a.text} -{answer or ''}-> {b.text}".replace("\xa0", " ") for a, answer, b in edges(chart)}


def test_generated_programs_have_no_fault():
    for seed in range(25):
        for chart in flowcharts(analysed(generated(seed, size=4).text)):
            assert faults(chart) == [], seed


def test_the_general_loop():
    assert links(GENERAL_LOOP) == {
        "Début --> x = 2",
        "x = 2 --> i = 1",
        "i = 1 --> y = 0",
        "y = 0 --> y = y + 2 * x",
        "y = y + 2 * x --> x = y",
        "x = y --> y ≥ 40 ?",
        "y ≥ 40 ? -oui-> Stop",
        "y ≥ 40 ? -non-> écrire i, y",
        "écrire i, y --> i = i + 1",
        "i = i + 1 --> y = y + 2 * x",
    }


@pytest.mark.parametrize(
    ("head", "test", "advance"),
    [
        ("Pour i de 1 à 9", "i ≤ 9 ?", "i ← i + 1"),
        ("Pour i de 1 à 9 pas 2", "i ≤ 9 ?", "i ← i + 2"),
        ("Pour i de 1 à -9 pas -3", "i ≥ -9 ?", "i ← i - 3"),
        ("Pour i de 1 à 9 pas p", "i n’a pas dépassé 9 ?", "i ← i + p"),
    ],
)
def test_a_counted_loop_is_written_out(head, test, advance):
    assert links(f"p ← 2\n{head}\n  Écrire i\nFinPour") >= {
        f"i ← 1 --> {test}",
        f"{test} -oui-> Écrire i",
        f"Écrire i --> {advance}",
        f"{advance} --> {test}",
        f"{test} -non-> Fin",
    }


@pytest.mark.parametrize(("ending", "leaves", "again"), [("Jusqu'à", "oui", "non"), ("Tant que", "non", "oui")])
def test_a_final_test_leaves_on_the_right_answer(ending, leaves, again):
    assert links(f"Répéter\n  Lire n\n{ending} n > 0") >= {f"n > 0 ? -{leaves}-> Fin", f"n > 0 ? -{again}-> Lire n"}


def test_continue_goes_to_the_counter_and_exit_to_the_end():
    text = "Pour i de 1 à 9\n  Si i = 2 Alors\n    Continuer\n  Sinon Si i = 5 Alors\n    Sortir\n  FinSi\nFinPour"
    assert links(text) >= {"Continuer --> i ← i + 1", "Sortir --> Fin", "i = 2 ? -non-> i = 5 ?"}


def test_a_switch_asks_a_question_for_each_case():
    text = "Lire n\nSelon n\n  Cas 1, 2 : x ← 1\n  Cas 3..5 : x ← 2\n  Autrement : x ← 3\nFinSelon"
    assert links(text) >= {
        "Selon n --> n = 1 ou n = 2 ?",
        "n = 1 ou n = 2 ? -non-> 3 ≤ n ≤ 5 ?",
        "3 ≤ n ≤ 5 ? -oui-> x ← 2",
        "3 ≤ n ≤ 5 ? -non-> x ← 3",
    }


def test_each_routine_has_its_chart_and_each_node_its_line():
    charts = flowcharts(analysed(FACTORIAL))
    assert [chart.title for chart in charts] == ["Factorielle", "Fonction fact"]
    nodes = ET.fromstring(to_svg(charts[1:])).findall(".//*[@data-ligne]")
    assert [(node.get("data-ligne"), "".join(node.itertext())) for node in nodes] == [
        ("1", "fact(n)"),
        ("3", "n ≤ 1\xa0?"),
        ("4", "Retourner 1"),
        ("6", "Retourner n * fact(n - 1)"),
    ]


def test_a_label_is_on_one_line_and_has_no_comment():
    assert "x ← (1 + 2) --> Fin" in links("x ← (1 + // un\n    2) // deux")


def test_what_the_author_wrote_stays_text():
    charts = flowcharts(analysed('Écrire "</text><b>&`$$"'))
    picture = ET.fromstring(to_svg(charts))
    assert 'Écrire "</text><b>&`$$"' in [text.text for text in picture.iter(f"{SVG}text")]
    assert '[/"Écrire #34;#60;/text#62;#60;b#62;#38;#96;#36;#36;#34;"/]' in to_mermaid(charts)


def test_mermaid():
    assert to_mermaid(flowcharts(analysed("Lire n\nSi n = 0 Alors\n  n ← 1\nFinSi"))).splitlines() == [
        "flowchart TD",
        '    n1(["Début"])',
        '    n2[/"Lire n"/]',
        '    n3{"n = 0\xa0?"}',
        '    n4["n ← 1"]',
        '    n5(["Fin"])',
        "    n1 --> n2",
        "    n2 --> n3",
        "    n3 -->|oui| n4",
        "    n4 --> n5",
        "    n3 -->|non| n5",
    ]


def test_the_deepest_nesting_and_a_long_chain_are_drawn():
    nested = "x ← 1\n" + "Si x > 0 Alors\n" * 98 + "x ← 2\n" + "FinSi\n" * 98
    chain = "x ← 1\nSi x = 0 Alors\n x ← 1\n" + "Sinon Si x = 1 Alors\n x ← 2\n" * 1200 + "FinSi"
    assert to_mermaid(flowcharts(analysed(nested))).count("|oui|") == 98
    assert to_svg(flowcharts(analysed(chain))).count(">oui<") == 1201


def test_a_prompt_and_its_read_have_their_own_labels():
    assert 'Écrire "Nom ?" --> Lire nom' in links('Lire("Nom ?", nom)')


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Écrire(premier,deuxieme,troisieme,quatrieme)", ["Écrire(premier,deuxieme,troisieme,", "quatrieme)"]),
        ("Si longueur_du_premier_mot=10 Alors\nFinSi", ["longueur_du_premier_mot=10\xa0?"]),
    ],
)
def test_a_label_is_not_cut_within_a_name_nor_before_its_question_mark(text, lines):
    reads = "Lire premier, deuxieme, troisieme, quatrieme, longueur_du_premier_mot\n"
    assert flowcharts(analysed(reads + text))[0].figures[2].lines == lines


def test_an_algobox_loop_is_written_out():
    assert links(COUNTER_READ_AFTERWARDS) >= {"i ← 1 --> i ≤ mot.length - 1 ?", "i ← i + 1 --> i ≤ mot.length - 1 ?"}
