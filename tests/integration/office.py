"""Print a document's text in LibreOffice with its changes accepted and rejected, as JSON.

Run it with LibreOffice's own Python: office.py PROFILE FILE...
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import uno
from com.sun.star.connection import NoConnectException


def connect(address):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            return resolver.resolve(f"uno:{address}StarOffice.ServiceManager")
        except NoConnectException:
            time.sleep(0.5)
    raise TimeoutError("LibreOffice did not start.")


def items(container):
    found = container.createEnumeration()
    while found.hasMoreElements():
        yield found.nextElement()


def read(services, desktop, path, command):
    document = desktop.loadComponentFromURL(Path(path).as_uri(), "_blank", 0, ())
    fields = [
        field for field in items(document.TextFields) if field.supportsService("com.sun.star.text.TextField.Annotation")
    ]
    said = {
        "comments": sorted(f"{field.Author}: {field.Content}" for field in fields),
        "authors": sorted({change.RedlineAuthor for change in items(document.Redlines)}),
    }
    helper = services.createInstance("com.sun.star.frame.DispatchHelper")
    helper.executeDispatch(document.CurrentController.Frame, f".uno:{command}AllTrackedChanges", "", 0, ())
    header = document.StyleFamilies.getByName("PageStyles").getByName("Standard").HeaderText
    stories = [document.Text, header, *document.Footnotes, *document.DrawPage]
    said["text"] = "\n".join(story.String for story in stories if hasattr(story, "String"))
    document.close(True)
    return said


def main(profile, *paths):
    address = f"pipe,name=zhlm-{os.getpid()};urp;"
    options = ["--headless", "--norestore", f"-env:UserInstallation={Path(profile).as_uri()}", f"--accept={address}"]
    with subprocess.Popen(["soffice", *options], stdout=sys.stderr):
        services = connect(address)
        desktop = services.createInstance("com.sun.star.frame.Desktop")
        try:
            print(json.dumps([[read(services, desktop, path, how) for how in ("Accept", "Reject")] for path in paths]))
        finally:
            desktop.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
