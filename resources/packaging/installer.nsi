; Installs for the one user, so it needs no administrator. installer.py runs this.
; It is a 64-bit program, as Leafwise is, where NSIS can make one. Debian's can.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include "${PARTS}/generated.nsh"
!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Leafwise"
!define UNINSTALLER "uninstall.exe"
!define SHORTCUT "$SMPROGRAMS\Leafwise.lnk"
!define STATUS_RUNNING 3

Name "Leafwise"
OutFile "${OUTPUT}"
BrandingText "Leafwise ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Leafwise"
InstallDirRegKey HKCU "${LISTED}" "InstallLocation"
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Leafwise"
VIAddVersionKey /LANG=0 FileDescription "Leafwise"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

!define MUI_ICON "${PARTS}/leafwise.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Kept)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; It follows the language of Windows, and falls back on the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE Spanish

LangString project ${LANG_ENGLISH} "Leafwise project"
LangString project ${LANG_GERMAN} "Leafwise-Projekt"
LangString project ${LANG_SPANISH} "Proyecto de Leafwise"
LangString lesson ${LANG_ENGLISH} "Leafwise lesson"
LangString lesson ${LANG_GERMAN} "Leafwise-Lektion"
LangString lesson ${LANG_SPANISH} "Lección de Leafwise"
LangString Running ${LANG_ENGLISH} "Leafwise is open. Save your work and close it, then try again."
LangString Running ${LANG_GERMAN} "Leafwise ist geöffnet. Bitte die Arbeit speichern, Leafwise schließen und es erneut versuchen."
LangString Running ${LANG_SPANISH} "Leafwise está abierto. Guarde su trabajo, ciérrelo y vuelva a intentarlo."
LangString Kept ${LANG_ENGLISH} "Leafwise will be removed. Your projects, lessons and preferences stay, even those in this folder."
LangString Kept ${LANG_GERMAN} "Leafwise wird entfernt. Projekte, Lektionen und Einstellungen bleiben erhalten, auch in diesem Ordner."
LangString Kept ${LANG_SPANISH} "Se quitará Leafwise. Sus proyectos, lecciones y preferencias se conservan, incluso los de esta carpeta."

; Windows lets nobody write to a program that is running. Nothing is touched until none is.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    System::Call 'kernel32::CreateFile(t "${FILE}", i 0x40000000, i 7, p 0, i 3, i 0, p 0) p .r1 ?e'
    Pop $2
    System::Call 'kernel32::CloseHandle(p r1)'
    ${If} $1 <> -1
    ${OrIf} $2 <> 32 ; a sharing violation
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel ${STATUS_RUNNING}
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitForBothPrograms FOLDER
  !insertmacro WaitUntilClosed "${FOLDER}\${PROGRAM}"
  !insertmacro WaitUntilClosed "${FOLDER}\${CONSOLE}"
!macroend

!macro Claim KIND SUFFIX
  WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "Leafwise.${KIND}"
  WriteRegStr HKCU "${CLASSES}\Leafwise.${KIND}" "" "$(${KIND})"
  WriteRegStr HKCU "${CLASSES}\Leafwise.${KIND}\DefaultIcon" "" '"$INSTDIR\${PROGRAM}",0'
  WriteRegStr HKCU "${CLASSES}\Leafwise.${KIND}\shell\open" "FriendlyAppName" "Leafwise"
  WriteRegStr HKCU "${CLASSES}\Leafwise.${KIND}\shell\open\command" "" '"$INSTDIR\${PROGRAM}" "%1"'
!macroend

!macro Release KIND SUFFIX
  DeleteRegKey HKCU "${CLASSES}\Leafwise.${KIND}"
  ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
  ${If} $0 == "Leafwise.${KIND}" ; and not another program's by now
    DeleteRegValue HKCU "${CLASSES}\${SUFFIX}" ""
    DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
  ${EndIf}
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
  ; An older version removes itself, since only it knows its files.
  ReadRegStr $0 HKCU "${LISTED}" "InstallLocation"
  !insertmacro WaitForBothPrograms "$INSTDIR"
  SetOutPath "$INSTDIR"
  ClearErrors
  GetTempFileName $1 "$INSTDIR"
  ${If} ${Errors} ; find that out while the older version is still there
    MessageBox MB_OK|MB_ICONSTOP "$(^CantWrite)$INSTDIR" /SD IDOK
    Abort
  ${EndIf}
  Delete "$1"
  ${If} $0 != ""
  ${AndIf} ${FileExists} "$0\${UNINSTALLER}"
    !insertmacro WaitForBothPrograms "$0"
    ExecWait '"$0\${UNINSTALLER}" /S _?=$0'
    Delete "$0\${UNINSTALLER}"
    RMDir "$0"
  ${EndIf}

  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  File /r "${FILES}"

  SetOutPath "$DOCUMENTS" ; where the shortcut starts, so that work is not saved among our files
  CreateShortcut "${SHORTCUT}" "$INSTDIR\${PROGRAM}"
  !insertmacro ForEachFileType Claim
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTED}" "DisplayName" "Leafwise"
  WriteRegStr HKCU "${LISTED}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTED}" "DisplayIcon" "$INSTDIR\${PROGRAM}"
  WriteRegStr HKCU "${LISTED}" "Publisher" "Leafwise"
  WriteRegStr HKCU "${LISTED}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" "UninstallString" '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${LISTED}" "QuietUninstallString" '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${LISTED}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTED}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTED}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro WaitForBothPrograms "$INSTDIR"
  !insertmacro RemoveFiles
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR" ; only if it is empty

  ReadRegStr $0 HKCU "${LISTED}" "InstallLocation"
  ${If} $0 == $INSTDIR ; or else these belong to another copy
    Delete "${SHORTCUT}"
    !insertmacro ForEachFileType Release
    !insertmacro TellExplorer
    DeleteRegKey HKCU "${LISTED}"
  ${EndIf}
SectionEnd
