import json

import pytest

from tests.samples import save
from zhlm.io.pairs import read_pairs, read_replacements

PAIRS = [("帐号", "账号"), ("网咖", "网吧"), ("软体", "程序")]
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def read(tmp_path):
    def read(*rows, alike=False, columns=None, name="a.csv"):
        path = save(tmp_path / name, rows)
        return list(read_pairs(path, None, columns) if alike else read_replacements(path, None, columns).items())

    return read


def rows(form):
    return [form.format(*pair) for pair in PAIRS]


@pytest.mark.parametrize("form", ["{}\t{}", "{},{}", '"{}","{}",,', "{};{}", "{} {}", "{} -> {}", '"{}"\t"{}"'])
def test_pairs_with_any_separator(tmp_path, form):
    pairs = [("蓝球", "篮球"), ("你好，按装好了", "你好，安装好了")]
    rows = [form.format("wrong", "right"), "", *(form.format(*pair) for pair in pairs)]
    assert list(read_pairs(save(tmp_path / "a.csv", rows))) == pairs


def test_quotes_in_a_table_with_tabs(read):
    assert read('"蓝\t球"\t篮球', '"蓝球"比赛\t"篮球"比赛') == [("蓝\t球", "篮球"), ('"蓝球"比赛', '"篮球"比赛')]


def test_a_bad_pair_names_its_line(tmp_path):
    with pytest.raises(ValueError, match=r"a\.tsv:2: expected two columns"):
        list(read_pairs(save(tmp_path / "a.tsv", ["蓝球\t篮球", "只有一列"])))


@pytest.mark.parametrize(
    "top",
    [
        ["sep=,", "wrong,right"],
        ["sep=,"],
        ["公司术语表 2024", "", "错误,正确"],
        ["House style,", ",", "Original text,Corrected text"],
        ["词语,词语", "修改前,修改后"],
        ["错误写法,正确写法", "wrong,right"],
        ["wrong,right", "(原文),(改后)"],
        ["# Exported: 2024-03-19", "# Source: wiki, page 2", "wrong,right"],
        ["# our own words"],
    ],
)
def test_what_stands_above_the_pairs_is_no_pair(read, top):
    assert read(*top, *rows("{},{}")) == PAIRS


@pytest.mark.parametrize("title", ["术语替换表,", "公司术语表 2024", "校对", "Words that we have agreed on,,"])
def test_a_title_without_a_header_is_skipped_and_named(read, title):
    with pytest.warns(UserWarning, match=r"a\.csv:1: skipped .* as a title"):
        assert read(title, *rows("{},{}")) == PAIRS


@pytest.mark.parametrize("first", [("错过", "改过"), ("原来", "正常"), ("错觉", "正觉")])
def test_a_pair_is_not_taken_for_a_header(read, first):
    assert read(",".join(first), *rows("{},{}")) == [first, *PAIRS]


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("", "{}\t{}\t2024-03-19"),
        ("", "{},{},张三"),
        ("", "2024-03-19 10:00,{},{}"),
        ("", "7\t张三\t{}\t{}"),
        ("", "{};{};统一用账号、网吧和程序"),
        ("", "{}\t\t{}"),
        ("日期,正确,用户,错误", "3月19日,{1},张三,{0}"),
        ("| wrong | right |\n|---|---|", "| {} | {} |"),
    ],
)
def test_further_columns(read, header, form):
    assert read(header, *rows(form)) == read(header, *rows(form), alike=True) == PAIRS


def test_a_deletion_is_kept_and_an_empty_cell_is_refused(read):
    assert read("呃\t∅", "帐号\t账号") == [("呃", ""), PAIRS[0]]
    with pytest.raises(ValueError, match=r"a\.csv:1: the right side is empty.*∅"):
        read("呃\t", "帐号\t账号")


@pytest.mark.parametrize(
    "row",
    [
        "登陆,,登录",
        "你好,按装好了,你好,安装好了",
        ",登录",
        "登陆,登录#统一",
        "登陆,登录（动词）",
        "帐号,账户",
        "错误,正确",
        "登陆,登录 -- 统一",
        "登陆,登录，统一写法",
        "正确,错误",
    ],
)
def test_a_doubtful_row_is_refused(read, row):
    with pytest.raises(ValueError, match=r"a\.csv:4: "):
        read(*rows("{},{}"), row)


def test_a_log_holds_two_versions_of_one_text(read):
    with pytest.raises(ValueError, match=r"a\.csv:2: the columns are not two versions"):
        read("蓝球\t篮球", "以上是三月份的校对记录\t张三", alike=True)


def test_a_header_gives_the_order_of_the_columns(read):
    assert read("正确,错误", "篮球,蓝球") == [("蓝球", "篮球")]


@pytest.mark.parametrize(
    "header",
    [
        "正確,錯誤",
        "正确写法,常见错误",
        "推荐用词,不推荐用词",
        "規範用語,別的",
        "建议改为,词语",
        "Use,Avoid",
        "# right,wrong",
    ],
)
def test_headers_in_everyday_words(read, header):
    assert read(header, *rows("{1},{0}")) == PAIRS


@pytest.mark.parametrize(
    "header", ["大陆用语,台湾用语", "词1,词2", "A,B", "column 1,column 2", "0,1", "简体,繁体", "应写作,误写作"]
)
def test_a_header_that_names_no_side_needs_columns(read, header):
    with pytest.raises(ValueError, match=r"a\.csv:1: .*which column is right.*--columns wrong,right"):
        read(header, *rows("{},{}"))
    assert read(header, *rows("{},{}"), columns="wrong,right") == PAIRS
    assert read(header, *rows("{1},{0}"), columns="right,wrong") == PAIRS


@pytest.mark.parametrize(
    ("header", "columns"),
    [("", "who,right,wrong"), ("", "3,2"), ("谁,我们的,他们的", "他们的,我们的"), ("谁,right,wrong", "wrong,right")],
)
def test_columns_by_order_number_or_name(read, header, columns):
    assert read(header, *rows("张三,{1},{0}"), columns=columns) == PAIRS
    with pytest.raises(ValueError, match="does not fit"):
        read(header, *rows("张三,{1},{0}"), columns="这个,那个")


@pytest.mark.parametrize("rule", [("输入", "输出"), ("old", "new"), ("原文", "改为")])
def test_a_rule_below_another_is_no_header(read, rule):
    assert read("硬碟,磁盘", ",".join(rule), *rows("{},{}")) == [("硬碟", "磁盘"), rule, *PAIRS]


@pytest.mark.parametrize(
    "form",
    [
        "{},{}  # 统一写法, 见手册",
        "{}\t{} #统一",
        "{} {} // 统一",
        "# 登陆,登录\n{},{}",
        "#注释\n{},{}",
        "{}: {}",
        "- {} => {}",
        '"{}" = "{}"',
        "{}，{}",
        "{}：{}",
        '{},{},"第一行\n第二行, 还有"',
    ],
)
def test_rules_as_people_type_them(read, form):
    assert read(*rows(form)) == PAIRS


def test_rules_in_json_and_yaml(read):
    assert read(json.dumps(dict(PAIRS), indent=1)) == read(json.dumps({"rules": PAIRS})) == PAIRS
    assert read(*(json.dumps({"id": 1, "target": b, "source": a}) for a, b in PAIRS), alike=True) == PAIRS
    assert read(*rows("- wrong: {}\n  right: {}"), name="a.yaml") == read(*rows("- {}: {}"), name="a.yml") == PAIRS
    assert read(str(dict(PAIRS))) == PAIRS
    with pytest.raises(ValueError, match="valid JSON"):
        read('{"帐号": "账号",')


def test_marks_that_both_sides_have_are_text(read):
    pairs = [("# 按装", "# 安装"), ("- 见 #12 的说名", "- 见 #12 的说明"), ('"按装', '"安装')]
    assert read(*map("\t".join, pairs), alike=True) == pairs


def test_a_mark_on_the_right_side_need_not_start_a_note(read):
    assert read("首先我们,首先，我们", '央行,"央行（中国）"') == [("首先我们", "首先，我们"), ("央行", "央行（中国）")]
