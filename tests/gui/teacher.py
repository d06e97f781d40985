"""What a teacher does in the lesson editor."""

from PySide6.QtWidgets import QApplication

from gui.window import Window
from tests.gui.user import Key, User

NO_QUESTION = "No question"


def start_writing(user, title):
    user.menu("Lessons", "Write a lesson")
    user.type(title)


def add_step(user, title, text="", question=NO_QUESTION):
    user.click("addStep")
    user.type(title)
    user.press(Key.Key_Tab)
    user.type(text)
    user.choose("askKind", question)


def write_lines(user, name, *lines):
    user.fill(name, lines[0], enter=False)
    for line in lines[1:]:
        user.press(Key.Key_Return)
        user.type(line)


def add_goal(user, caption):
    user.click("addGoal")
    user.pick(caption)


def step_names(user):
    steps = user.find("lessonSteps")
    return [steps.itemText(place).partition(" ")[2].strip() for place in range(steps.count())]


def other_window(user):
    windows = (one for one in QApplication.topLevelWidgets() if isinstance(one, Window))
    (other,) = (one for one in windows if one is not user.window and one.isVisible())
    return User(other)
