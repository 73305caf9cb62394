from p2pcards.base.words import Words, quoted


def test_words_are_translated_inside_and_out_but_values_are_not():
    words = Words("{who} says: {what}", who="ann", what=Words("hello"))
    chinese = {"{who} says: {what}": "{who} 说: {what}", "hello": "好", "ann": "安"}
    assert words.render(chinese) == "ann 说: 好"
    assert words.render() == "ann says: hello"
    assert words.render(chinese) == "ann 说: 好"


def test_a_template_can_reach_nothing_but_its_values():
    assert str(Words("{a.__class__} {b} {a}", a="{b}")) == "{a.__class__} {b} {b}"


def test_a_quoted_value_is_short_and_printable():
    assert quoted("\x1b[2J\u202e") == r"'\x1b[2J\u202e'"
    assert len(quoted("x" * 10_000)) < 50
