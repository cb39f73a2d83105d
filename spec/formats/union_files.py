from limitcheck.spec.formats.derived_files import UnionFile as UnionFile
