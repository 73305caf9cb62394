import pytest

from p2pcards.base.exception_groups import ungrouped


def test_a_lone_error_is_raised_as_itself_however_deep_it_lies():
    error = ValueError()
    with pytest.raises(ValueError, check=lambda raised: raised is error), ungrouped():
        raise ExceptionGroup("", [ExceptionGroup("", [error])])


def test_ctrl_c_is_raised_as_itself_whatever_came_with_it():
    with pytest.raises(KeyboardInterrupt), ungrouped():
        raise BaseExceptionGroup("", [OSError(), KeyboardInterrupt()])


def test_several_errors_stay_together():
    with pytest.RaisesGroup(OSError, ValueError), ungrouped():
        raise ExceptionGroup("", [OSError(), ValueError()])
