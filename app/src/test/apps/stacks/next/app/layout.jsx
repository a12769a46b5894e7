import './site.css';
export default function Layout({ children }) {
  return <html lang="en"><body><main>{children}</main><footer>shell1</footer></body></html>;
}
