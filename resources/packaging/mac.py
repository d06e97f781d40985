"""What the Mac bundle tells the Finder."""

from core.version import VERSION
from resources.packaging.product import FILE_TYPES, WINDOW

IDENTIFIER = "org.leafwise.Leafwise"


def info_plist(languages: list[str]) -> dict[str, object]:
    names = {one: (f"{IDENTIFIER}.{one.kind}", f"Leafwise {one.kind}") for one in FILE_TYPES}
    return {
        "CFBundleExecutable": WINDOW,
        "CFBundleVersion": VERSION,
        "CFBundleLocalizations": ["en", *languages],  # or the system's own dialogs stay English
        "LSApplicationCategoryType": "public.app-category.education",
        "LSBackgroundOnly": False,  # PyInstaller would set it for the console program
        "LSMinimumSystemVersion": "13.0",
        "NSHighResolutionCapable": True,
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": name,
                "CFBundleTypeIconFile": "leafwise.icns",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [identifier],
            }
            for identifier, name in names.values()
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": identifier,
                "UTTypeDescription": name,
                "UTTypeConformsTo": [one.holds],
                "UTTypeTagSpecification": {"public.filename-extension": [one.suffix[1:]]},
            }
            for one, (identifier, name) in names.items()
        ],
    }
