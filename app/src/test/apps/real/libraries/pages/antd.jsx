import { Button, DatePicker, Form, Input, Modal, Select, Switch } from "antd";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const roles = ["Admin", "Editor", "Viewer", ...Array.from({ length: 40 }, (_, i) => `Team ${i}`), "Owner"];

function App() {
  const [open, setOpen] = useState(false);
  const [form] = Form.useForm();
  const save = (values) => {
    window.saved = { ...values, start: values.start.format("YYYY-MM-DD") };
    setOpen(false);
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>New user</Button>
      <Modal title="New user" open={open} okText="Save" onOk={form.submit} onCancel={() => setOpen(false)}>
        <Form form={form} layout="vertical" onFinish={save}>
          <Form.Item label="Name" name="name" rules={[{ required: true, message: "Give a name" }]}>
            <Input />
          </Form.Item>
          <Form.Item label="Role" name="role">
            <Select options={roles.map((value) => ({ value }))} />
          </Form.Item>
          <Form.Item label="Start" name="start">
            <DatePicker />
          </Form.Item>
          <Form.Item label="Active" name="active">
            <Switch />
          </Form.Item>
        </Form>
      </Modal>
    </>
  );
}
createRoot(document.getElementById("root")).render(<App />);
