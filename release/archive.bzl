"""A tarball whose bytes depend only on what is in it."""

def reproducible_archive(name, root, folders, executables, links, **kwargs):
    """ROOT.tar.gz, which unpacks into the folder ROOT.

    Args:
      name: the target.
      root: the folder, and the stem of the file.
      folders: for each folder inside it, the targets whose files go there.
      executables: those of its files that may be run.
      links: for each symbolic link, what it points to.
      **kwargs: passed to genrule.
    """
    steps = ["stage=$$(mktemp -d)", "root=$$stage/" + root, "umask 022"]
    for folder, targets in folders.items():
        files = " ".join(["$(execpaths %s)" % target for target in targets])
        steps.append("install -D -m 644 -t $$root/%s %s" % (folder, files))
    steps += ["chmod 755 $$root/" + path for path in executables]
    steps += ["ln -s %s $$root/%s" % (file, link) for link, file in links.items()]
    steps += [
        "tar -c -C $$stage --format=ustar --sort=name --mtime=2020-01-01T00:00Z " +
        "--owner=0 --group=0 --numeric-owner --mode=a-s %s | gzip -n >$@" % root,
        "rm -r $$stage",
    ]
    native.genrule(
        name = name,
        srcs = [target for targets in folders.values() for target in targets],
        outs = [root + ".tar.gz"],
        cmd = "\n".join(steps),
        **kwargs
    )
