// A small text editor: the shape of a plain Windows Forms program.
using System;
using System.Windows.Forms;

static class Notes {
  [STAThread]
  static void Main() {
    var form = new Form { Text = "Notes" };
    form.Controls.Add(new TextBox { Multiline = true, Dock = DockStyle.Fill });
    Application.Run(form);
  }
}
