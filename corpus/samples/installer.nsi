; Installs this folder's sources. COMPRESSOR, TARGET and OUTPUT come from the command line.
Target ${TARGET}
SetCompressor ${COMPRESSOR}
; File times would make every build differ.
SetDateSave off
Name "Samples"
OutFile "${OUTPUT}"
InstallDir "$PROGRAMFILES\Samples"
Page directory
Page instfiles

Section
  SetOutPath $INSTDIR
  File console.c window.c Window.cs
SectionEnd
