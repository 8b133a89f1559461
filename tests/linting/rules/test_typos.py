from tests.linting.rules.applying import fixed, found


def test_a_known_misspelling_is_fixed_and_keeps_its_capital():
    assert (
        fixed("它会 recieve 一个Paramter，再交给 pyhton。", "english") == "它会 receive 一个Parameter，再交给 Python。"
    )


def test_a_word_one_slip_from_a_common_term_is_doubtful():
    source = "启动一个 gorouitne 即可"
    assert (fixed(source, "english"), fixed(source, "english", unsafe=True)) == (source, "启动一个 goroutine 即可")
    assert found("，".join([source] * 3), "english") == []


def test_tools_pinyin_and_a_programs_own_names_are_spared():
    assert found("用 vitest、uvicorn、reqwest、containerd 和 kustomize，发到 weixin 和 zhihu。", "english") == []
    assert found("参数 lenght 是长度\n\n```\nf(lenght)\n```", "english") == []
    assert found("打开 recieve.py 或 my_recieve 或 --recieve", "english") == []
