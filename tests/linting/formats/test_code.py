import json
import random

import pytest
import yaml

from tests.linting.formats.fixing import changes, fixed


def tree(rng, depth):
    """Return data whose values hold the typo, among all that could be taken for syntax."""
    if not depth or rng.random() < 0.3:
        pieces = ["蓝球", "蓝球", " # ", "\n# ", "\n", "\n\n", " // ", ": ", " ", "'", '"', "- ", "字"]
        return "".join(rng.choices(pieces, k=rng.randrange(1, 9)))
    children = [tree(rng, depth - 1) for _ in range(rng.randrange(1, 4))]
    return children if rng.random() < 0.5 else {f"栏球{i}": child for i, child in enumerate(children)}


@pytest.mark.parametrize("seed", range(5))
def test_values_are_checked_and_only_comments_are_fixed(seed):
    rng = random.Random(seed)
    for _ in range(20):
        data = {"栏球": tree(rng, 3)}
        style = {"default_style": rng.choice([None, "|", ">", "'", '"']), "default_flow_style": rng.random() < 0.3}
        for name, comment, text in [
            ("yaml", "# {}球\n", yaml.safe_dump(data, allow_unicode=True, indent=rng.choice([2, 4]), **style)),
            ("json", "// {}球\n", json.dumps(data, ensure_ascii=rng.random() < 0.5, indent=rng.choice([None, 2]))),
        ]:
            source = comment.format("蓝") + text + comment.format("蓝")
            assert fixed(name, source, "蓝", "篮") == comment.format("篮") + text + comment.format("篮")
            assert len(changes(name, source, "[蓝栏]", "篮")) == str(data).count("蓝") + 2


def test_yaml_with_templates_or_errors_is_still_checked():
    source = "{{- if .a }}\na: {{ .b }} # 蓝球\n{{- end }}\nb: @c\n# 蓝球\n"
    assert [bool(change.held) for change in changes("yaml", source, "蓝", "篮")] == [False, True]


def test_the_text_of_jsx_is_checked_as_a_string():
    assert [change.held for change in changes("jsx", "a = <b>蓝球，好</b>", "蓝", "篮")] == ["it is in a string"]


@pytest.mark.parametrize("name", ["javascript", "jsx", "tsx"])
def test_only_the_true_comments_among_jsx_are_fixed(name):
    source = """const f = <T,>(a) => a < b && c > d; // 蓝球
function A() {
  return ( // 蓝球
    <pre a="b>" c={() => d > 1}
    >
      // 栏球
      <br /> /* 栏球 */ {/* 蓝球 */}
      {e.map((g) => <>
        // 栏球
      </>)
      // 蓝球
      }
      // 栏球
    </pre>
  ); // 蓝球
}
"""
    assert fixed(name, source, "[蓝栏]", "篮") == source.replace("蓝", "篮")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("go", "//go:embed 蓝球"),
        ("ini", "a = b ;蓝球"),
        ("r", "#| label: 蓝球"),
        ("docker", "ENV A=b #蓝球"),
        ("make", "define A\n# 蓝球\nendef"),
        ("perl", "__DATA__\n# 蓝球"),
        ("sql", "select $$\n-- 蓝球\n$$"),
        ("swift", 'a = #"b" // 蓝球"#'),
    ],
)
def test_a_comment_that_programs_read_is_not_fixed(name, source):
    assert [bool(change.held) for change in changes(name, source, "蓝", "篮")] == [True]
