"""Having Qt's own dialogs, buttons, key names and number fields follow the language in force."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from core.language import closest_code, language

_NAME = "qtWords"


def system_language() -> str:
    """The code of the first of the user's languages that Leafwise speaks."""
    return closest_code(QLocale.system().uiLanguages())


def translate_qt(app: QCoreApplication) -> None:
    """For the widgets that are made from now on."""
    locale = QLocale(language().locale_name)
    # Or "8.5" would be read as 85 where the point marks thousands.
    options = QLocale.NumberOption
    locale.setNumberOptions(options.OmitGroupSeparator | options.RejectGroupSeparator)
    QLocale.setDefault(locale)
    translator = app.findChild(QTranslator, _NAME) or QTranslator(app)
    translator.setObjectName(_NAME)
    if translator.property("code") != language().code:
        translator.setProperty("code", language().code)
        app.removeTranslator(translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if translator.load(f"qtbase_{language().code}", folder) and not translator.isEmpty():
            app.installTranslator(translator)
