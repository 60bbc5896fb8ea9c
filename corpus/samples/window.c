/* A small text editor: the shape of a plain Win32 program. */
#include <windows.h>

static HWND editor;

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM wparam, LPARAM lparam) {
  switch (message) {
  case WM_CREATE:
    editor = CreateWindowA("EDIT", "", WS_CHILD | WS_VISIBLE | WS_VSCROLL | ES_MULTILINE, 0, 0, 0,
                           0, window, NULL, NULL, NULL);
    SendMessageA(editor, WM_SETFONT, (WPARAM)GetStockObject(DEFAULT_GUI_FONT), TRUE);
    return 0;
  case WM_SIZE:
    MoveWindow(editor, 0, 0, LOWORD(lparam), HIWORD(lparam), TRUE);
    return 0;
  case WM_DESTROY:
    PostQuitMessage(0);
    return 0;
  }
  return DefWindowProcA(window, message, wparam, lparam);
}

int WINAPI WinMain(HINSTANCE instance, HINSTANCE previous, LPSTR arguments, int show) {
  WNDCLASSA kind = {.lpfnWndProc = on_message, .hInstance = instance, .lpszClassName = "Notes"};
  RegisterClassA(&kind);
  ShowWindow(CreateWindowA("Notes", "Notes", WS_OVERLAPPEDWINDOW, CW_USEDEFAULT, CW_USEDEFAULT,
                           CW_USEDEFAULT, CW_USEDEFAULT, NULL, NULL, instance, NULL),
             show);
  MSG message;
  while (GetMessageA(&message, NULL, 0, 0) > 0) {
    TranslateMessage(&message);
    DispatchMessageA(&message);
  }
  return (int)message.wParam;
}
