name: Bug report
description: arrowbot does not play, stops, or does something wrong.
body:
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: Say what you expected, and about when it went wrong.
    validations:
      required: true
  - type: input
    id: where
    attributes:
      label: Where does the game run?
      placeholder: BlueStacks 5 on Windows 11, or a Pixel 8 over adb
  - type: textarea
    id: report
    attributes:
      label: The report
      description: >-
        With the game open, go to Check in arrowbot's window and press "Make a bug report", or run `arrowbot report`.
        Drag the zip into this box. Anyone can download it. It leaves out your address and command for notifications,
        other windows' titles, your user name, and pictures of anything but the game. It names a phone by its serial. For the web page, or a
        screenshot that is misread, attach that screenshot instead.
