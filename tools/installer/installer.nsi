; The Windows installer. tools/build_installer.py gives it VERSION, PAYLOAD, KILOBYTES and OUTPUT.
; It has only message boxes and a progress bar, which every screen reader reads unprompted.

Target amd64-unicode
!ifdef QUICK
    SetCompressor /SOLID zlib
!else
    SetCompressor /SOLID lzma
    SetCompressorDictSize 32
!endif
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include WinMessages.nsh
!include WinVer.nsh

!define NAME "Accessible Cards"
!define FOLDER "$LOCALAPPDATA\Programs\${NAME}"
!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\AccessibleCards"
; The same entry that system/menu_entry.py makes, so that the game does not offer another.
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define GAME "-P -m accessible_cards"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "${FOLDER}"
Caption "${NAME} set-up"
UninstallCaption "Remove ${NAME}"
BrandingText " "
SetFont "Segoe UI" 12
XPStyle on
ShowInstDetails nevershow
ShowUninstDetails nevershow
AutoCloseWindow true
AllowSkipFiles off
FileErrorText "Windows would not write this file:$\n$0" "Windows would not write this file:$\n$0"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} set-up"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See the Licences folder"

Page instfiles
UninstPage instfiles

; With /S there is no message, and the exit status tells the cause.
!macro Stop STATUS MESSAGE
    MessageBox MB_OK|MB_ICONSTOP "${MESSAGE}" /SD IDOK
    SetErrorLevel ${STATUS}
    Quit
!macroend

!macro Begin QUESTION
    ; Folders are deleted under this one, so no flag may move it.
    StrCpy $INSTDIR "${FOLDER}"
    System::Call 'kernel32::CreateMutex(p 0, i 0, t "AccessibleCardsSetUp") p .r0 ?e'
    Pop $0
    ${If} $0 = 183 ; ERROR_ALREADY_EXISTS
        !insertmacro Stop 3 "${NAME} set-up is already running in another window."
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_OKCANCEL "${QUESTION}" /SD IDOK IDOK`
        SetErrorLevel 1
        Quit
    ${EndIf}
    ; Windows will not open a running program for writing.
    ${DoWhile} ${FileExists} "$INSTDIR\program\python311.dll"
        SetFileAttributes "$INSTDIR\program\python311.dll" NORMAL
        ClearErrors
        FileOpen $0 "$INSTDIR\program\python311.dll" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "${NAME} is in use. Close the game, then choose Retry. Your game is saved." /SD IDCANCEL IDRETRY`
            SetErrorLevel 3
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro ChangePath ACTION
    nsExec::Exec '"$INSTDIR\program\python.exe" "$INSTDIR\program\user_path.py" ${ACTION} "$INSTDIR\command"'
    Pop $0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

; A virus scanner may hold a new file for a few seconds. Leaves the error flag set if it fails.
!macro RenamePatiently FROM TO
    ${For} $0 1 30
        ClearErrors
        Rename "${FROM}" "${TO}"
        ${IfNot} ${Errors}
            ${Break}
        ${EndIf}
        Sleep 500
        SetErrors
    ${Next}
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        !insertmacro Stop 4 "${NAME} needs Windows 10 or newer."
    ${EndIf}
    ${If} ${FileExists} "${FOLDER}\program\python.exe"
        StrCpy $1 "Update ${NAME} to version ${VERSION}? Your saved games and settings are kept."
    ${Else}
        StrCpy $1 "Install ${NAME} ${VERSION}?"
    ${EndIf}
    !insertmacro Begin "$1$\n$\nPress Enter to go on, or Escape to cancel. The game will start and speak when it is ready."

    System::Call 'kernel32::GetDiskFreeSpaceEx(t "$LOCALAPPDATA", *l .r1, p 0, p 0) i .r0'
    System::Int64Op $1 / 1048576
    Pop $1
    ; The rest is for compiled modules.
    !define /math BARE_MEGABYTES ${KILOBYTES} / 1024
    !define /math MEGABYTES ${BARE_MEGABYTES} + 50
    ${If} $0 <> 0
    ${AndIf} $1 < ${MEGABYTES}
        !insertmacro Stop 5 "The disk is too full. ${NAME} needs ${MEGABYTES} megabytes, and $1 are free. Delete some files, then try again."
    ${EndIf}
FunctionEnd

Section
    DetailPrint "Installing ${NAME}. Please wait."
    ; A screen reader might otherwise read out thousands of file names.
    SetDetailsPrint none

    ; The version that is installed stays until the new one has run.
    RMDir /r "$INSTDIR\program.new"
    SetOutPath "$INSTDIR\program.new"
    File /r "${PAYLOAD}/program/*"
    SetOutPath "$INSTDIR"
    ; This also compiles what the game starts with, so that its first words come sooner.
    nsExec::ExecToStack '"$INSTDIR\program.new\python.exe" -c "import accessible_cards.cli.launch, accessible_cards.ui.window.loop, pyttsx3"'
    Pop $0
    Pop $1
    ${If} $0 != 0
        RMDir /r "$INSTDIR\program.new"
        !insertmacro Stop 6 "The game would not run on this computer, so nothing was changed. The details are: $0 $1"
    ${EndIf}
    ${If} ${FileExists} "$INSTDIR\program\*.*"
        RMDir /r "$INSTDIR\program.old"
        !insertmacro RenamePatiently "$INSTDIR\program" "$INSTDIR\program.old"
    ${EndIf}
    !insertmacro RenamePatiently "$INSTDIR\program.new" "$INSTDIR\program"
    ${If} ${Errors}
        Rename "$INSTDIR\program.old" "$INSTDIR\program"
        RMDir /r "$INSTDIR\program.new"
        !insertmacro Stop 3 "Windows would not let the game's folder be replaced, so nothing was changed. If another program is using it, close that and try again."
    ${EndIf}
    RMDir /r "$INSTDIR\program.old"
    ; The first use of Windows' voices writes their bindings, which takes seconds. If it fails, the game says why.
    nsExec::Exec /TIMEOUT=30000 '"$INSTDIR\program\python.exe" -c "import pyttsx3.drivers.sapi5"'
    Pop $0

    RMDir /r "$INSTDIR\Licences"
    File /r /x program "${PAYLOAD}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    !insertmacro ChangePath add

    ; This is the folder that the game starts in.
    StrCpy $OUTDIR "$PROFILE"
    CreateDirectory "$SMPROGRAMS"
    CreateShortcut "${SHORTCUT}" "$INSTDIR\program\pythonw.exe" "${GAME}" "" "" SW_SHOWNORMAL "" \
        "Family card games by voice or single keys, read aloud"

    WriteRegStr HKCU "${APPS_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APPS_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1
SectionEnd

Function .onInstSuccess
    ${IfNot} ${Silent}
        SetOutPath "$PROFILE"
        ; The game's window must get the keyboard, though this one has closed by then.
        System::Call 'user32::AllowSetForegroundWindow(i -1)'
        Exec '"$INSTDIR\program\pythonw.exe" ${GAME}'
    ${EndIf}
FunctionEnd

Function un.onInit
    !insertmacro Begin "Remove ${NAME}? Your saved games and settings are kept.$\n$\nPress Enter to go on, or Escape to cancel."
FunctionEnd

Section Uninstall
    SetAutoClose true
    DetailPrint "Removing ${NAME}. Please wait."
    SetDetailsPrint none
    !insertmacro ChangePath remove
    Delete "${SHORTCUT}"
    RMDir /r "$INSTDIR\program"
    RMDir /r "$INSTDIR\program.new"
    RMDir /r "$INSTDIR\program.old"
    RMDir /r "$INSTDIR\command"
    RMDir /r "$INSTDIR\Licences"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${APPS_KEY}"
SectionEnd

Function un.onUninstSuccess
    ${If} ${FileExists} "$INSTDIR\program\*.*"
        MessageBox MB_OK "${NAME} has been removed, but Windows would not delete some files in $INSTDIR." /SD IDOK
    ${Else}
        MessageBox MB_OK "${NAME} has been removed." /SD IDOK
    ${EndIf}
FunctionEnd
