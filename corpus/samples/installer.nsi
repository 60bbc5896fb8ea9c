; Installs this folder's sources. COMPRESSOR, TARGET and OUTPUT come from the command line.
Target ${TARGET}
SetCompressor ${COMPRESSOR}
Name "Samples"
OutFile "${OUTPUT}"
InstallDir "$PROGRAMFILES\Samples"
Page directory
Page instfiles

Section
  SetOutPath $INSTDIR
  File *.c *.cs
SectionEnd
