import trustme

from sayso import Tls


def issue(folder, authority=None, hosts=("127.0.0.1",)):
    """Write a certificate and its key, with the authority that signed it."""
    authority = authority or trustme.CA()
    folder.mkdir(exist_ok=True)
    own, files = authority.issue_cert(*hosts), Tls(folder / "ca.crt", folder / "tls.crt", folder / "tls.key")
    authority.cert_pem.write_to_path(files.ca)
    own.cert_chain_pems[0].write_to_path(files.certificate)
    own.private_key_pem.write_to_path(files.key)
    return files


def flags(tls):
    return ["--tls-ca", tls.ca, "--tls-cert", tls.certificate, "--tls-key", tls.key]
